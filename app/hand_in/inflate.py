"""A raw deflate decoder (RFC 1951) for the page: Safari 15.4 has no `DecompressionStream`."""

MAX_UNPACKED_BYTES = 1_000_000
MAX_CODE_BITS = 15
END_OF_BLOCK = 256
CODE_LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]

# For each code length in bits, its symbols in ascending order.
type HuffmanTable = list[list[int]]


def _build_table(lengths: list[int]) -> HuffmanTable:
    return [
        [symbol for symbol in range(len(lengths)) if lengths[symbol] == bit_count]
        for bit_count in range(1, MAX_CODE_BITS + 1)
    ]


def inflate(octets: list[int]) -> list[int]:
    """Raise ValueError if `octets` is invalid, or expands past `MAX_UNPACKED_BYTES`."""
    position = 0  # in bits

    def read_bits(count: int) -> int:
        nonlocal position
        if position + count > 8 * len(octets):
            raise ValueError("truncated deflate stream")
        value = 0
        for shift in range(count):
            value |= ((octets[position >> 3] >> (position & 7)) & 1) << shift
            position += 1
        return value

    def read_symbol(table: HuffmanTable) -> int:
        index = 0  # among the codes of the current length
        for symbols in table:
            index = 2 * index + read_bits(1)
            if index < len(symbols):
                return symbols[index]
            index -= len(symbols)
        raise ValueError("invalid Huffman code")

    def read_dynamic_tables() -> list[HuffmanTable]:
        literal_count = read_bits(5) + 257
        symbol_count = literal_count + read_bits(5) + 1
        code_lengths = [0] * len(CODE_LENGTH_ORDER)
        for symbol in CODE_LENGTH_ORDER[: read_bits(4) + 4]:
            code_lengths[symbol] = read_bits(3)
        table = _build_table(code_lengths)
        lengths: list[int] = []
        while len(lengths) < symbol_count:
            code = read_symbol(table)
            if code < 16:
                lengths.append(code)
            elif code == 16:
                lengths.extend(lengths[-1:] * (read_bits(2) + 3))
            else:
                lengths.extend([0] * (read_bits(3) + 3 if code == 17 else read_bits(7) + 11))
        return [_build_table(lengths[:literal_count]), _build_table(lengths[literal_count:])]

    def read_offset(code: int, step: int) -> int:
        """Decode a length (`step` 4) or a distance (2), which gains a bit every `step` codes."""
        extra_bits = code // step - 1
        if extra_bits < 1:
            return code
        return ((step + code % step) << extra_bits) + read_bits(extra_bits)

    output: list[int] = []
    is_last_block = False
    while not is_last_block:
        is_last_block = read_bits(1) == 1
        block_type = read_bits(2)
        if block_type == 0:
            read_bits(-position % 8)
            size = read_bits(16)
            read_bits(16)  # the complement of `size`
            output.extend([read_bits(8) for _ in range(size)])
            continue
        literals, distances = (
            [_build_table([8] * 144 + [9] * 112 + [7] * 24 + [8] * 8), _build_table([5] * 30)]
            if block_type == 1
            else read_dynamic_tables()
        )
        while (symbol := read_symbol(literals)) != END_OF_BLOCK:
            if symbol < END_OF_BLOCK:
                output.append(symbol)
                continue
            length = 258 if symbol == 285 else read_offset(symbol - 257, 4) + 3
            distance = read_offset(read_symbol(distances), 2) + 1
            if distance > len(output) or len(output) + length > MAX_UNPACKED_BYTES:
                raise ValueError("invalid back-reference")
            for _ in range(length):
                output.append(output[len(output) - distance])
    return output
