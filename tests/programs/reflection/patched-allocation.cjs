const { allocUnsafeSlow } = Buffer;
let calls = 0;
Buffer.allocUnsafeSlow = (size) => (calls++, allocUnsafeSlow(size));
console.log(Buffer.from('small').length, calls);
