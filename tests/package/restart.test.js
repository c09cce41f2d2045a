// Runs the unpacked .deb in DEB_ROOT as each shipped file says to: its command, variables, user and
// volumes, on a read-only root. Only the ports differ. No systemd, Docker or Kubernetes takes part.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, it } from 'node:test';
import yaml from 'js-yaml';
import { root, withDaemon } from '../e2e/support/daemon.js';
import { startPostgres } from '../e2e/support/postgres.js';
import { assertOpens, largeRecipe, save, trySaving } from '../e2e/support/saving.js';
import { assertProblem, scratchFolder } from '../e2e/support/suite.js';

const deb = process.env.DEB_ROOT;
const read = (file) => fs.readFileSync(`${root}/docker/${file}`, 'utf8');

// Takes the new root, pairs of a source and its place, --, and a command.
const enter = `
  top=$1; shift
  mount -t tmpfs -o mode=755 none "$top"
  for name in bin lib lib64; do [ ! -L /$name ] || cp -P /$name "$top"; done
  mkdir "$top/tmp"
  while [ "$1" != -- ]; do
    mkdir -p "$top$2"; mount --rbind "$1" "$top$2"
    case $2 in /usr* | /etc) mount -o remount,bind,ro "$top$2" ;; esac
    shift 2
  done
  mount -o remount,ro "$top"
  shift; exec env -i "$@"`;

function run({ command, env, user, volumes = {} }, use) {
  const top = scratchFolder(),
    etc = scratchFolder();
  fs.chmodSync(etc, 0o755);
  fs.writeFileSync(`${etc}/hosts`, '127.0.0.1 postgres\n');
  fs.writeFileSync(`${etc}/nsswitch.conf`, 'hosts: files\n');
  const mounts = {
    '/usr': '/usr',
    '/usr/bin': `${deb}/usr/bin`,
    '/etc': etc,
    '/proc': '/proc',
    '/dev': '/dev',
    ...volumes,
  };
  return withDaemon([], use, [
    ...['unshare', '-m', 'sh', '-ec', enter, 'enter', top],
    ...Object.entries(mounts).flatMap(([place, source]) => [source, place]),
    ...['--', 'PATH=/usr/sbin:/usr/bin'],
    ...Object.entries(env).map((pair) => pair.join('=')),
    ...['chroot', `--userspec=${user}`, top, ...command],
  ]);
}

function volumeOf(user) {
  const folder = scratchFolder();
  fs.chownSync(folder, ...user.split(':').map(Number));
  return folder;
}

async function assertSurvivesRestart(first, second, between = () => {}) {
  const id = await run(first, (daemon) => save(daemon, largeRecipe('kept')));
  await between();
  await run(second, async (daemon) => {
    await assertOpens(daemon, id, 'kept');
    await daemon.bytes(`p/${id}/tiles/px/0/0/0.bin`);
  });
}

const instruction = (name) => new RegExp(`^${name} (.*)`, 'm').exec(read('Dockerfile'))[1];
const variablesOf = (words) => Object.fromEntries(words.map((word) => word.split('=')));
const image = {
  command: JSON.parse(instruction('ENTRYPOINT')),
  env: variablesOf(instruction('ENV').split(' ')),
  user: instruction('USER'),
};

// A new volume takes its owner from the image's folder.
function ownerInImage(place) {
  const [, user, group, places] = /install -d -o (\d+) -g (\d+) (.*)/.exec(read('Dockerfile'));
  return places.split(' ').includes(place) ? `${user}:${group}` : '0:0';
}

const canMount = process.getuid() === 0 && spawnSync('unshare', ['-m', 'true']).status === 0;

describe('what is shipped', { skip: !canMount && 'it needs root, and unshare' }, () => {
  it("the .deb's unit keeps saved planets", () => {
    const unit = fs.readFileSync(`${deb}/usr/lib/systemd/system/planetd.service`, 'utf8'),
      values = (key) => [...unit.matchAll(new RegExp(`^${key}=(.*)`, 'gm'))].map(([, all]) => all);
    const dynamicUser = '61184:61184';
    const service = {
      command: values('ExecStart')[0].split(' '),
      env: variablesOf(values('Environment')),
      user: dynamicUser,
      volumes: {
        [`/var/lib/${values('StateDirectory')}`]: volumeOf(dynamicUser),
        [`/var/cache/${values('CacheDirectory')}`]: volumeOf(dynamicUser),
      },
    };
    const emptyCache = { [`/var/cache/${values('CacheDirectory')}`]: volumeOf(dynamicUser) };
    return assertSurvivesRestart(service, {
      ...service,
      volumes: { ...service.volumes, ...emptyCache },
    });
  });

  it('the image starts with nothing to write to, and says how to enable saving', () =>
    run(image, async (daemon) => {
      const { pid } = daemon.child;
      assert.throws(() => fs.writeFileSync(`/proc/${pid}/root/tmp/file`, ''), { code: 'EROFS' });
      assert.match(fs.readFileSync(`/proc/${pid}/status`, 'utf8'), /^Uid:\t65532\t/m);
      await daemon.bytes('planet.glb?resolution=4');
      assertProblem(await trySaving(daemon, {}), 501, /PLANETD_STORE/);
    }));

  it("one of Compose's replicas opens what another saved before it stopped", () => {
    const { services, volumes } = yaml.load(read('compose.yaml')),
      made = {};
    function replica(name) {
      const mounts = services[name].volumes.map((each) => each.split(':'));
      for (const [volume, place] of mounts) {
        assert.ok(volume in volumes, volume);
        made[volume] ??= volumeOf(ownerInImage(place));
      }
      return {
        ...image,
        env: { ...image.env, ...services[name].environment },
        volumes: Object.fromEntries(mounts.map(([volume, place]) => [place, made[volume]])),
      };
    }
    return assertSurvivesRestart(replica('planetd-1'), replica('planetd-3'));
  });

  it("Kubernetes' pods keep saved planets when they and the database restart", async () => {
    const containerIn = (file) =>
      yaml.loadAll(read(`kubernetes/${file}`)).find(({ spec }) => spec?.template).spec.template.spec
        .containers[0];
    const secrets = yaml.load(read('kustomization.yaml')).secretGenerator;
    const secret = ({ name, key }) =>
      variablesOf(secrets.find((each) => each.name === name).literals)[key];
    const envOf = ({ env }) =>
      Object.fromEntries(
        env.map(({ name, value, valueFrom }) => [name, value ?? secret(valueFrom.secretKeyRef)]),
      );
    const database = envOf(containerIn('postgres.yaml')),
      postgres = await startPostgres();
    try {
      // As PostgreSQL's image does when it first starts.
      postgres.create(database.POSTGRES_USER);
      postgres.sql(`ALTER ROLE ${database.POSTGRES_USER} PASSWORD '${database.POSTGRES_PASSWORD}'`);
      const pod = {
        ...image,
        env: { ...image.env, ...envOf(containerIn('planetd.yaml')), PGPORT: postgres.port },
      };
      await assertSurvivesRestart(pod, pod, () => postgres.stop().then(() => postgres.start()));
    } finally {
      await postgres.stop();
    }
  });
});
