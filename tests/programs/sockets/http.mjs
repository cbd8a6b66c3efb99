// Requests one after another on a kept connection, with the headers and framing of each.
import { once } from 'node:events';
import { Agent, STATUS_CODES, createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';

const handlers = {
  async '/echo'(incoming, response) {
    const body = await text(incoming);
    response.setHeader('Set-Cookie', ['a=1', 'b=2']).appendHeader('Vary', 'a');
    response.appendHeader('Vary', 'b').writeHead(201, { 'Content-Type': 'text/plain' });
    response.end(`${incoming.headers.authorization} ${incoming.headers['content-length']} ${body}`);
  },
  '/missing?q'(incoming, response) {
    response.statusCode = 404;
    response.end(STATUS_CODES[418]);
    try {
      response.setHeader('Late', 'yes');
    } catch (error) {
      console.log(error.message);
    }
  },
  '/empty': (incoming, response) => response.writeHead(204, 'Nothing').end('dropped'),
};
const server = createServer({ keepAliveTimeout: 0 }, (...both) => handlers[both[0].url](...both));
await once(server.listen(0, '127.0.0.1'), 'listening');
const agent = new Agent({ keepAlive: true });

async function ask(path, options, body) {
  const url = new URL(path, `http://127.0.0.1:${server.address().port}`);
  const outgoing = request(url, { agent, ...options }).end(body);
  const [response] = await once(outgoing, 'response');
  const { date, ...headers } = response.headers;
  console.log(response.statusCode, response.statusMessage, outgoing.reusedSocket, typeof date);
  console.log(JSON.stringify(headers), await text(response));
}

await ask('/echo', { method: 'post', auth: 'user:word' }, 'bödy');
await ask('/missing?q');
await ask('/empty', { headers: { Connection: 'close' } });
server.close();
