import { scratchFolder } from '../support/data.ts';
import { ASPECTRANK, timed } from '../support/process.ts';
import { ingest, untilAtRest, withServer } from '../support/server.ts';
import { timeCommands, timeReadTools, timeWriteTools, untilFirstOutput } from './clients.ts';
import { fileOf, SIZES } from './inputs.ts';
import { type Note, timeFirstReads, timeReads, timeWrites } from './routes.ts';
import { duration, Timings } from './timings.ts';

/** Loads one product of each size into a server, once, and times all that can be asked of it. */
export async function reportServed(): Promise<void> {
  const tables = ['Commands', 'Reads', 'Writes', 'Tools'].map(
    (title) => new Timings(`${title}, by reviews held`),
  );
  for (const size of SIZES) {
    const [commands, reads, writes, tools] = tables.map(
      (table): Note =>
        (name, cell) =>
          table.note(name, size, cell),
    );
    const [file, data] = [fileOf(size), scratchFolder()];
    await withServer(['--data', data], async (server) => {
      commands('`feed`, until all is ranked', duration({ seconds: await ingest(server, file, size) }));
      await untilAtRest(server);
      await timeReads(server, reads);
      await timeReadTools(server, tools);
      await timeCommands(server, data, commands);
      const again = await timed([...ASPECTRANK, 'feed', file, '--url', server.url, '--preview']);
      commands('`feed --preview` of the same file', duration(again));
    });
    const started = performance.now();
    await withServer(['--data', data], async (server) => {
      commands('`serve`, until it listens', duration({ seconds: (performance.now() - started) / 1000 }));
      await timeFirstReads(server, reads);
      await timeWriteTools(server, tools);
      await untilAtRest(server);
      await timeWrites(server, writes);
    });
  }
  const demo = await untilFirstOutput(['demo', '--port', '0', '--no-open']);
  tables[0].note('`demo`, until it listens', SIZES[0], duration(demo));
  for (const table of tables) table.print();
}
