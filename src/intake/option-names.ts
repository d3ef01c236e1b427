/** Each option as the dashboard's form and the API's query would both be read. */
const PLAIN_NAMES = {
  product: 'product',
  map: 'column map',
  scale: 'rating scale',
  dateOrder: 'date order',
  sheet: 'sheet',
  encoding: 'encoding',
};

/** How a note or an error refers to an option, perhaps with a value, so that its reader can act on it. */
export type NameOption = (option: keyof typeof PLAIN_NAMES, value?: string) => string;

/** "--date-order dmy" */
export const asFlag: NameOption = (option, value) => {
  const flag = `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  return value === undefined ? flag : `${flag} ${value}`;
};

/** "dmy in the date order option" */
export const inWords: NameOption = (option, value) =>
  `${value === undefined ? '' : `${value} in `}the ${PLAIN_NAMES[option]} option`;
