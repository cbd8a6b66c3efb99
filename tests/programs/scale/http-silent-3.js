const http = require('http');
let left = 3;
const s = http.createServer((q, r) => r.end(q.url)).listen(0, '127.0.0.1', () => {
  for (let i = 0; i < 3; i++) {
    http.get({ host: '127.0.0.1', port: s.address().port, path: '/' + i }, (r) => {
      let _body = '';
      r.on('data', (d) => _body += d).on('end', () => {
        if (!--left) {
          console.log('all', 3);
          s.close();
        }
      });
    });
  }
});
