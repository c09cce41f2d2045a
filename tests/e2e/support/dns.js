// Stands in for Docker's or a cluster's DNS, on loopback. Like those, it turns its answers round.
import dgram from 'node:dgram';
import { once } from 'node:events';
import packet from 'dns-packet';

// records() gives what is true now, as {name, type, data}.
export async function startDns(records) {
  const socket = dgram.createSocket('udp4');
  let turn = 0;
  socket.on('message', (bytes, { port, address }) => {
    const { id, questions } = packet.decode(bytes),
      [{ name, type }] = questions;
    const named = records().filter((each) => each.name === name),
      answers = named.filter((each) => each.type === type);
    answers.push(...answers.splice(0, turn++ % (answers.length || 1)));
    const noSuchName = 3,
      flags = packet.AUTHORITATIVE_ANSWER | (named.length ? 0 : noSuchName);
    socket.send(packet.encode({ id, type: 'response', flags, questions, answers }), port, address);
  });
  await once(socket.bind(0, '127.0.0.1').unref(), 'listening');
  return `127.0.0.1:${socket.address().port}`;
}
