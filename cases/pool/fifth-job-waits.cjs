// title: A fifth job waits for one of the pool's four threads
// rules: pool-size
// needs: crypto
// always: "slow" before "quick"
// sometimes: "quick" before "slow"

const crypto = require('node:crypto');

for (let i = 0; i < 4; i++) crypto.pbkdf2('', '', 20000, 32, 'sha256', () => console.log('slow'));
crypto.randomBytes(1, () => console.log('quick'));
