import { Text, type TextProps } from '@mantine/core';
import type { ReactNode } from 'react';

/** The name of a product, an aspect or a theme, which leads to its page. */
export function NameLink(props: TextProps & { href: string; dir?: 'auto'; children: ReactNode }) {
  return <Text component="a" className="link" size="sm" fw={600} {...props} />;
}
