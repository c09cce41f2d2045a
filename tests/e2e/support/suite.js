// A daemon that lasts for one test file, and assertions that the files share.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, describe } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDaemon } from './daemon.js';

// The form of the checks: see tests.mk.
export const form = process.env.CHECKS ?? 'usual';

// For a slow test whose kinds of request other tests make too, so that sanitizers would learn nothing.
export const notInShortRuns = { skip: form === 'short' };

export async function suite(name, define, flags = []) {
  const daemon = await startDaemon(flags);
  describe(name, () => {
    after(() => daemon.stop());
    define(daemon);
  });
}

const folders = [];
process.once('exit', () => folders.forEach((folder) => fs.rmSync(folder, { recursive: true })));

export function scratchFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'planetd-'));
  folders.push(folder);
  return folder;
}

export function assertProblem(reply, status, detail, parameter) {
  assert.equal(reply.status, status, reply.body.toString('utf8', 0, 300));
  assert.equal(reply.headers['content-type'], 'application/problem+json');
  assert.equal(reply.headers['cache-control'], 'no-store');
  assert.equal(reply.headers['access-control-allow-origin'], '*');
  const problem = JSON.parse(reply.body);
  assert.equal(problem.status, status);
  assert.match(problem.detail, detail);
  if (parameter) assert.equal(problem.parameter, parameter);
}

export function assertNear(actual, expected, tolerance, what = 'value') {
  if (!(Math.abs(actual - expected) <= tolerance))
    assert.fail(`${what}: ${actual} is not within ${tolerance} of ${expected}`);
}

export async function until(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 9000, `never held: ${holds}`);
    await sleep(20);
  }
}
