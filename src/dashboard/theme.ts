import { type CSSVariablesResolver, createTheme } from '@mantine/core';

const fontFamily = 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';

export const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: 7,
  defaultRadius: 'md',
  respectReducedMotion: true,
  fontFamily,
  headings: { fontFamily, fontWeight: '600' },
  colors: {
    dark: [
      '#e4e7ee',
      '#c3c8d4',
      '#99a1b3',
      '#6f7789',
      '#333947',
      '#292e3a',
      '#20242e',
      '#181b23',
      '#101218',
      '#0b0c10',
    ],
  },
  components: {
    Alert: { defaultProps: { radius: 'lg', py: 'sm' } },
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600, lts: 0 } },
    SegmentedControl: { defaultProps: { size: 'xs', withItemsBorders: false, bd: '1px solid var(--line)' } },
    Paper: { defaultProps: { withBorder: true, radius: 'lg' } },
    Tooltip: {
      defaultProps: { multiline: true, maw: 300, events: { hover: true, focus: true, touch: true } },
    },
  },
});

/** Praise and complaint differ in lightness and lean blue and orange, to stay apart for colour-blind readers. */
export const colorVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-text': '#191c24',
    '--mantine-color-dimmed': '#626a7a',
    '--mantine-color-yellow-light': '#fdf3d8',
    '--mantine-color-yellow-light-color': '#855400',
    '--canvas': '#f5f6f9',
    '--line': '#e4e6ec',
    '--track': '#eef0f4',
    '--accent': '#4c6ef5',
    '--praise': '#14a394',
    '--praise-text': '#087568',
    '--complaint': '#ea5a47',
    '--complaint-text': '#c23421',
    '--neutral': '#b9bfcc',
    '--alert-band': '#ffa94d40',
  },
  dark: {
    '--mantine-color-gray-light': '#292e3a',
    '--mantine-color-red-light': '#f2705f26',
    '--mantine-color-red-light-color': '#ff9485',
    '--mantine-color-yellow-light': '#fab0051f',
    '--canvas': '#101218',
    '--line': '#292e3a',
    '--track': '#242935',
    '--accent': '#748ffc',
    '--praise': '#2bb8a8',
    '--praise-text': '#4fd1c1',
    '--complaint': '#f2705f',
    '--complaint-text': '#ff9485',
    '--neutral': '#565e70',
    '--alert-band': '#ff8f6b2e',
  },
});
