const http = require('http');
let left = 50;
const s = http.createServer((q, r) => r.end(q.url)).listen(0, '127.0.0.1', () => {
  for (let i = 0; i < 50; i++) {
    http.get({ host: '127.0.0.1', port: s.address().port, path: '/' + i }, (r) => {
      let b = '';
      r.on('data', (d) => b += d).on('end', () => {
        console.log(b);
        if (!--left) s.close();
      });
    });
  }
});
