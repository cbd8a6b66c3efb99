// title: randomBytes of size zero calls back before it returns
// rules: pool-shortcuts
// needs: crypto
// always: output "callback", "returned"

require('node:crypto').randomBytes(0, () => console.log('callback'));
console.log('returned');
