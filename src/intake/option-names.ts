import { ATTRIBUTES_LABEL, FIELD_LABELS, OPTION_LABELS } from '../messages/import-basics.ts';

/** How a note or an error refers to an option, perhaps with a value, so that its reader can act on it. */
export type NameOption = (option: keyof typeof OPTION_LABELS, value?: string) => string;

/** "--date-order dmy" */
export const asFlag: NameOption = (option, value) => {
  const flag = `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  return value === undefined ? flag : `${flag} ${value}`;
};

/** "dmy in the Date order option", as the dashboard's control is labelled. */
export const inWords: NameOption = (option, value) => {
  const name = `the ${OPTION_LABELS[option]} option`;
  if (value === undefined) return name;
  return `${(option === 'map' && controlOf(value)) || value} in ${name}`;
};

/** Columns are chosen from lists there, so nobody types "rating=COLUMN". */
function controlOf(pair: string): string | undefined {
  const [field, column] = pair.split('=');
  const label = field.startsWith('attributes.')
    ? ATTRIBUTES_LABEL
    : FIELD_LABELS[field === 'product' ? 'productId' : field];
  return label && (column === '' ? `None for "${label}"` : `"${label}"`);
}
