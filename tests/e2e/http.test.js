import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import http from 'node:http';
import { it } from 'node:test';
import { assertProblem, suite } from './support/suite.js';

await suite(
  'HTTP',
  (daemon) => {
    it('misses, then hits, and marks replies immutable', async () => {
      const first = await daemon.send('/v1/planet.glb?seed=hit'),
        second = await daemon.send('/v1/planet.glb?seed=hit');
      assert.match(first.headers['cache-status'], /fwd=uri-miss/);
      assert.match(first.headers['server-timing'], /render;dur=\d/);
      assert.equal(second.headers['cache-status'], 'planetd; hit');
      assert.equal(second.headers['cache-control'], 'public, max-age=31536000, immutable');
      assert.equal(second.headers['content-type'], 'model/gltf-binary');
      assert.ok(first.body.equals(second.body));
    });

    it('gives curl the same bytes under every encoding, each with its own tag', async () => {
      const path = '/v1/planet.glb?resolution=70',
        plain = await daemon.send(path);
      const tags = new Set([plain.headers.etag]);
      for (const encoding of ['gzip', 'zstd']) {
        const { headers, body } = await daemon.send(path, {
          headers: { 'Accept-Encoding': encoding },
        });
        assert.deepEqual(
          [headers['content-encoding'], headers.vary],
          [encoding, 'Accept-Encoding'],
        );
        assert.ok(body.length < 0.9 * plain.body.length && headers.etag.startsWith('W/"'));
        tags.add(headers.etag);
        const flags = [
          '-sS',
          '--noproxy',
          '*',
          '--compressed',
          '-H',
          `Accept-Encoding: ${encoding}`,
        ];
        assert.ok(
          execFileSync('curl', [...flags, `http://127.0.0.1:${daemon.port}${path}`], {
            maxBuffer: 1e8,
          }).equals(plain.body),
        );
      }
      assert.equal(tags.size, 3);
    });

    it('answers HEAD and If-None-Match without a body, on a connection that lives on', async () => {
      const agent = new http.Agent({ keepAlive: true, maxSockets: 1 }),
        path = '/v1/planet.glb?seed=head';
      const head = await daemon.send(path, { agent, method: 'HEAD' });
      const known = await daemon.send(path, {
        agent,
        headers: { 'If-None-Match': `"x", W/${head.headers.etag}` },
      });
      const full = await daemon.send(path, { agent, headers: { 'If-None-Match': '"x"' } });
      agent.destroy();
      assert.deepEqual([head.status, known.status, full.status], [200, 304, 200]);
      for (const { headers, body } of [head, known]) {
        assert.deepEqual(
          [body.length, Number(headers['content-length']), headers.etag],
          [0, full.body.length, full.headers.etag],
        );
        assert.notEqual(headers.connection, 'close');
      }
    });

    it('tags the bytes, not the request', async () => {
      const tag = async (path) => (await daemon.send(`/v1/${path}`)).headers.etag,
        map = 'maps/height.r16?preset=noise&width=1500';
      assert.equal(await tag(map), await tag(`${map}&cloud_speed=3`));
      assert.notEqual(await tag(map), await tag(`${map}&seed=1`));
      assert.notEqual(
        await tag(map),
        await tag(`${map}&radius=2`),
        'the heights mean other metres',
      );
    });

    it('honours If-Match, and lists that take several lines', async () => {
      for (const path of ['/v1/planet.json?preset=blank', '/openapi.json']) {
        const { etag } = (await daemon.send(path)).headers,
          ask = (headers) => daemon.send(path, { headers });
        for (const [headers, status] of [
          [{ 'If-Match': etag }, 200],
          [{ 'If-Match': '*' }, 200],
          [{ 'If-Match': ['"a"', `W/${etag}, ${etag}`] }, 200],
          [{ 'If-Match': `W/${etag}` }, 412],
          [{ 'If-Match': '"a"', 'If-None-Match': etag }, 412],
          [{ 'If-Match': etag, 'If-None-Match': ['"a"', etag] }, 304],
          [{ 'If-Modified-Since': 'Fri, 01 Jan 2100 00:00:00 GMT' }, 200],
        ])
          assert.equal((await ask(headers)).status, status, JSON.stringify(headers));
        assertProblem(await ask({ 'If-Match': '"a"' }), 412, /If-Match/);
      }
      const coding = async (...lines) =>
        (await daemon.send('/v1/presets', { headers: { 'Accept-Encoding': lines } })).headers[
          'content-encoding'
        ];
      assert.equal(await coding('br', 'gzip'), 'gzip');
      assert.equal(await coding('*', 'gzip;q=0'), undefined);
    });

    it('refuses other methods, and framing that is unclear or too large', async () => {
      const reply = await daemon.send('/v1/planet.glb', { method: 'DELETE' });
      assertProblem(reply, 405, /DELETE/);
      assert.match(reply.headers.allow, /GET/);
      const post = (headers) =>
        daemon.raw(`POST /v1/planet.json HTTP/1.1\r\nHost: x\r\n${headers}\r\n\r\n`);
      assert.match(await post('Content-Length: 2\r\nContent-Length: 3'), /^HTTP\/1.1 400/);
      assert.match(await post('Content-Length: 2\r\nTransfer-Encoding: chunked'), /^HTTP\/1.1 400/);
      assert.match(
        await post('Content-Length: 99999999999\r\nExpect: 100-continue'),
        /^HTTP\/1.1 413/,
      );
      const chunked = {
        body: Buffer.alloc(3 << 20, ' '),
        headers: { 'Transfer-Encoding': 'chunked' },
      };
      assertProblem(await daemon.send('/v1/planet.json', chunked), 413, /--max-body-mb/);
    });

    it('sends a reply of many blocks, however much room the request took', async () => {
      const path = '/v1/planet.glb?resolution=24&max_vertices=4000',
        { body } = await daemon.send(path);
      const ask = (filler) =>
        daemon
          .raw(`GET ${path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n${filler}\r\n`)
          .catch(() => '');
      assert.ok((await ask(`X: ${'x'.repeat(20000)}\r\n`)).endsWith(body.toString('latin1')));
      for (let size = 30000; size < 33000; size += 64) await ask(`X: ${'x'.repeat(size)}\r\n`);
      for (let count = 0; count < 700; count += 4) await ask('a:\r\n'.repeat(count));
      const chunked = await daemon.bytes('planet.glb?max_vertices=100');
      assert.equal(chunked.length, chunked.readUInt32LE(8));
    });

    it("serves the studio's files", async () => {
      for (const [path, type] of [
        ['/', 'html'],
        ['/studio.js', 'javascript'],
        ['/studio.css', 'css'],
      ]) {
        const { status, headers, body } = await daemon.send(path);
        assert.deepEqual([status, headers['content-type']], [200, `text/${type}; charset=utf-8`]);
        assert.ok(body.length > 1000, path);
      }
    });

    it('answers pipelined requests in order', async () => {
      const ask = (seed, more = '') =>
        `GET /v1/planet.json?seed=${seed} HTTP/1.1\r\nHost: x\r\n${more}\r\n`;
      assert.match(
        await daemon.raw(ask('one') + ask('two', 'Connection: close\r\n')),
        /"seed":"one"[^]*"seed":"two"/,
      );
    });
  },
  ['--max-body-mb', '2'],
);
