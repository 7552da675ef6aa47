"""Vector and matrix operations."""

import math

from regression_lab.app.stats.types import Eigenpairs, Matrix, Vector


def compute_dot_product(left: Vector, right: Vector) -> float:
    total = 0.0
    for index in range(len(left)):
        total += left[index] * right[index]
    return total


def add_scaled(start: Vector, rows: Matrix, coefficients: Vector) -> Vector:
    """Return start + coefficients[0] × rows[0] + coefficients[1] × rows[1] + …"""
    total = start[:]
    for row_index in range(len(rows)):
        row, coefficient = rows[row_index], coefficients[row_index]
        for index in range(len(total)):
            total[index] += coefficient * row[index]
    return total


def create_vector(length: int, value: float) -> Vector:
    return [value for _ in range(length)]


def rotate(first: Vector, second: Vector, cosine: float, sine: float) -> None:
    for index in range(len(first)):
        old = first[index]
        first[index] = cosine * old - sine * second[index]
        second[index] = sine * old + cosine * second[index]


def compute_eigenpairs(symmetric: Matrix) -> Eigenpairs:
    """Diagonalise `symmetric` by Jacobi rotations."""
    size = len(symmetric)
    matrix = [row[:] for row in symmetric]
    vectors = [create_vector(size, 0) for _ in range(size)]
    for index in range(size):
        vectors[index][index] = 1
    rotated = True
    while rotated:
        rotated = False
        for p in range(size):
            for q in range(p + 1, size):
                off_diagonal = matrix[p][q]
                if abs(off_diagonal) <= 1e-15 * math.sqrt(abs(matrix[p][p] * matrix[q][q])):
                    continue
                rotated = True
                ratio = (matrix[q][q] - matrix[p][p]) / (2 * off_diagonal)
                tangent = (1 if ratio >= 0 else -1) / (abs(ratio) + math.sqrt(ratio * ratio + 1))
                cosine = 1 / math.sqrt(tangent * tangent + 1)
                sine = tangent * cosine
                rotate(matrix[p], matrix[q], cosine, sine)
                rotate(vectors[p], vectors[q], cosine, sine)
                for row in matrix:
                    old = row[p]
                    row[p] = cosine * old - sine * row[q]
                    row[q] = sine * old + cosine * row[q]
                matrix[p][q] = matrix[q][p] = 0
    return {"values": [matrix[index][index] for index in range(size)], "vectors": vectors}
