// Fills in each ? in an edition's pins, and changes nothing else. PLANETD names a build of the release:
//   PLANETD=path/to/planetd node tests/released/record.js 2
import fs from 'node:fs';
import { withDaemon } from '../e2e/support/daemon.js';
import { hashOf, idOf, membersFile, pinFiles, pinFlags, readPlanets } from './pins.js';

const release = Number(process.argv[2]),
  members = JSON.parse(fs.readFileSync(membersFile(release)));

// Prose may be reworded, and a map's lettering restyled.
const isFree = (kind, member) =>
  /\.(description|reason)$/.test(member) || (kind === 'style.json' && member === '.layers');

function noteMember(kind, member) {
  if (isFree(kind, member)) return false;
  members[kind] ??= [];
  if (!members[kind].includes(member)) members[kind].push(member);
  return true;
}

await withDaemon(release > 1 ? pinFlags() : [], async (daemon) => {
  for (const file of pinFiles(release)) {
    const lines = fs.readFileSync(file, 'utf8').split('\n'),
      fill = (line, word) => (lines[line] = lines[line].replace('?', word));
    for (const planet of readPlanets(release, file)) {
      if (planet.id === '?') fill(planet.line, (planet.id = await idOf(daemon, planet)));
      for (const { hash, resource, line } of planet.pins)
        if (hash === '?') fill(line, await hashOf(daemon, planet, resource, noteMember));
    }
    fs.writeFileSync(file, lines.join('\n'));
    fs.writeFileSync(membersFile(release), `${JSON.stringify(members, null, 1)}\n`);
  }
});
