/** Numbers and times as the terminal, webhooks and digests write them. */

export const count = (value: number) => value.toLocaleString('en-US');
export const plural = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
export const percent = (share: number) => `${Math.round(share * 100)}%`;
export const dateOf = (time: string) => time.slice(0, time.indexOf('T'));
