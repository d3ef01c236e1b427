import { OPTION_LABELS } from '../messages/import-basics.ts';

/** How a note or an error refers to an option, perhaps with a value, so that its reader can act on it. */
export type NameOption = (option: keyof typeof OPTION_LABELS, value?: string) => string;

/** "--date-order dmy" */
export const asFlag: NameOption = (option, value) => {
  const flag = `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  return value === undefined ? flag : `${flag} ${value}`;
};

/** "dmy in the Date order option", as the dashboard's control is labelled. */
export const inWords: NameOption = (option, value) =>
  `${value === undefined ? '' : `${value} in `}the ${OPTION_LABELS[option]} option`;
