// Stub for a BokehJS module that no lab uses. Each export is an empty class, which suffices for
// `extends`, `instanceof` and `remove()`. It throws if it is called as a function.
(require, module) => {
  module.exports = new Proxy(
    { default: "" },
    {
      get: (target, name) =>
        (target[name] ??= class {
          remove() {}
        }),
    },
  );
};
