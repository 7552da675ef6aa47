/* global slope, intercept, points, line, readout */
const predict = (x) => slope.value * x + intercept.value;
const { x, y } = points.data;
const predicted = x.map(predict);
points.data = { x, y, predicted };
line.data = { x: [0, 11], y: [predict(0), predict(11)] };
const mse = y.reduce((sum, value, i) => sum + (value - predicted[i]) ** 2, 0) / y.length;
readout.text = `MSE ${mse.toFixed(2)}`;
