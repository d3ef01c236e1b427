import { type Command, Option } from 'commander';
import { ALERT_ACTIONS, type Alert, type AlertAction } from '../../messages/alert.ts';
import { NotFoundError, UsageError } from '../../messages/errors.ts';
import { formatTime } from '../../messages/incoming.ts';
import { Client } from '../../server/client.ts';
import { type LookupOptions, openLookups, productIdsOf, withLookupOptions } from '../lookups.ts';
import { lengthOfTime, type SliceOptions, sliceOf, withExamples, withSliceOptions } from '../options.ts';
import { renderAlert, undatedNote } from '../render/alert.ts';
import { colors, plain, print, printJsonLines, warn } from '../terminal.ts';

type Options = LookupOptions &
  SliceOptions &
  Partial<Record<AlertAction, string>> & { open?: boolean; for?: number };

const ACTIONS: Record<AlertAction, string> = {
  acknowledge: 'say that someone is seeing to this alert',
  unacknowledge: 'take that back',
  mute: 'announce nothing of this alert, or of later ones like it',
  unmute: 'end its mute',
};

export function define(command: Command): void {
  command.option('--open', 'list only open alerts');
  for (const action of ALERT_ACTIONS) {
    const others = ALERT_ACTIONS.filter((other) => other !== action);
    command.addOption(new Option(`--${action} <id>`, ACTIONS[action]).conflicts(others));
  }
  command.option(
    '--for <length>',
    'how long to mute, such as 2w (default: until it is unmuted)',
    lengthOfTime,
  );
  withExamples(
    withLookupOptions(withSliceOptions(command)),
    'alerts reviews.csv',
    'alerts --url http://127.0.0.1:7420 --open',
    'alerts --url http://127.0.0.1:7420 --acknowledge 5f1c0e9a7b3d2c48',
    'alerts --url http://127.0.0.1:7420 --mute 5f1c0e9a7b3d2c48 --for 2w',
  ).action((files: string[], options: Options) => {
    const action = ALERT_ACTIONS.find((each) => options[each] !== undefined);
    if (options.for !== undefined && action !== 'mute') throw new UsageError('--for goes with --mute.');
    return action ? act(action, files, options) : list(files, options);
  });
}

async function list(files: string[], options: Options): Promise<void> {
  const slice = sliceOf(options);
  const lookups = await openLookups(files, options);
  const productIds = await productIdsOf(lookups, options);
  let found = 0;
  for (const productId of productIds) {
    const alerts = (await lookups.alerts(productId, slice)).filter(
      ({ status }) => status === 'open' || !options.open,
    );
    found += alerts.length;
    await show(alerts, options);
    // Counting them loads a product's reviews, which a long list of quiet products is spared.
    if (alerts.length === 0 && productIds.length > 1) continue;
    const { undated } = await lookups.facets(productId, slice);
    if (undated > 0) warn(undatedNote(productId, undated));
  }
  if (found === 0) warn(options.open ? 'No alert is open.' : 'There are no alerts.');
}

async function act(action: AlertAction, files: string[], options: Options): Promise<void> {
  const { url, token } = options;
  if (url === undefined)
    throw new UsageError(`--${action} is for a server's alerts. Give its address with --url.`);
  const lookups = await openLookups(files, options);
  for (const productId of await productIdsOf(lookups, options)) {
    const alert = (await lookups.alerts(productId)).find(({ id }) => id === options[action]);
    if (!alert) continue;
    const until = options.for === undefined ? undefined : formatTime(Date.now() + options.for);
    return show([await new Client({ url, token }).markAlert(alert, action, until)], options);
  }
  throw new NotFoundError(`There is no alert ${JSON.stringify(options[action])}.`);
}

async function show(alerts: Alert[], { json }: Options): Promise<void> {
  if (json) return printJsonLines(alerts);
  for (const alert of alerts) {
    const name = colors.bold(plain(alert.productName ?? alert.productId));
    await print(`${name}  ${colors.dim(plain(alert.id))}\n${renderAlert(alert)}\n`);
  }
}
