/** Whether it is an http:// or https:// URL with no user name or password, which `fetch` would refuse and print. */
export function isPlainUrl(address: string): boolean {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return !!url && ['http:', 'https:'].includes(url.protocol) && !url.username && !url.password;
}
