// title: A cheap job can finish before a costly one that was submitted first
// rules: pool-any-order
// needs: crypto
// always: "script" before "cheap"
// sometimes: output "script", "cheap", "costly"

const { pbkdf2 } = require('node:crypto');

pbkdf2('secret', 'salt', 20000, 32, 'sha512', () => console.log('costly'));
pbkdf2('secret', 'salt', 1, 32, 'sha512', () => console.log('cheap'));
console.log('script');
