// Fills in each ? in the pins, and changes nothing else. PLANETD names a build of the release:
//   PLANETD=path/to/planetd node tests/released/record.js
import fs from 'node:fs';
import { withDaemon } from '../e2e/support/daemon.js';
import { hashOf, membersFile, pinFiles, readPlanets } from './pins.js';

const members = JSON.parse(fs.readFileSync(membersFile));

function noteMember(kind, member) {
  if (member === 'presets.description') return false; // prose, which may be reworded
  members[kind] ??= [];
  if (!members[kind].includes(member)) members[kind].push(member);
  return true;
}

await withDaemon([], async (daemon) => {
  for (const file of pinFiles) {
    const lines = fs.readFileSync(file, 'utf8').split('\n'),
      fill = (line, word) => (lines[line] = lines[line].replace('?', word));
    for (const planet of readPlanets(file)) {
      if (planet.id === '?')
        fill(planet.line, (planet.id = (await daemon.json('planet.json', planet.recipe)).id));
      for (const { hash, resource, line } of planet.pins)
        if (hash === '?') fill(line, await hashOf(daemon, planet, resource, noteMember));
    }
    fs.writeFileSync(file, lines.join('\n'));
    fs.writeFileSync(membersFile, `${JSON.stringify(members, null, 1)}\n`);
  }
});
