const url = require('url');

const PARTS = 'href origin protocol username password host hostname port pathname search hash';

function show(make) {
  try {
    const made = make();
    console.log(JSON.stringify(PARTS.split(' ').map((part) => made[part])));
  } catch (error) {
    console.log(error.name, error.code, error.message, error.input, error.base);
  }
}

const TEXTS = [
  ...['', '?a b\'', '#`é', '.', '%2E%2e/x', '/a/./b/../c^|{', '//Other:80', '\\x', 'http:y'],
  ...['HTTPS://u:p:@@h:443', 'ws://[1:0:0:2:0:0:0:3]:081', 'ftp://1.2.3.4', 'http://'],
  ...['http://h:65536', 'http://[::1', 'http://a b', 'file://localhost/a', 'file:a', 'node:fs?a#b'],
  ...['x://', 'x://H:1/é', 'data:text/plain,a b', 'a\tb ', 'http://h:x'],
];
for (const base of [undefined, 'http://u@h:81/a/b/c?q#f', 'file:///a/b', 'x://h/a/b/c/d', 'bad'])
  for (const text of TEXTS) show(() => new URL(text, base));

const CHANGES = [
  { protocol: 'wss', port: '443', username: 'a:b', password: 'é' },
  { protocol: 'x', host: 'Other:8', pathname: 'a b?/../c#' },
  { hostname: '[::1]', port: '', search: '?a#', hash: '#a b' },
  { search: '', hash: '' },
  { href: 'file:///z' },
];
for (const change of CHANGES) show(() => Object.assign(new URL('http://h:81/a?q#f'), change));

for (const path of ['/a b/', '/%#?\\\n', '/~[é]^|']) {
  show(() => url.pathToFileURL(path));
  console.log(url.fileURLToPath(url.pathToFileURL(path)) === path);
}
console.log(url.format(new URL('http://u:p@h/?q#f'), { auth: false, fragment: false }));
console.log(url.parse('http://Example.com:80/a?b').host, URL.canParse('a', 'x:/'));
