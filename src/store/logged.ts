/** The tables that cannot be made again from the reviews. A runtime whose store is a cache logs their rows too. */
export const LOGGED_TABLES: ReadonlySet<string> = new Set([
  'webhooks',
  'digested',
  'source-positions',
  'source-statuses',
]);
