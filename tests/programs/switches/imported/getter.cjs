exports.one = 1;
Object.defineProperty(exports, 'one', { get: () => 1 });
