import { EmptyState } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface NoticeProps {
  icon: LucideIcon;
  title: string;
  about?: ReactNode;
  children?: ReactNode;
}

/** Stands where there is nothing to show, and says why. */
export function Notice({ icon: Icon, title, about, children }: NoticeProps) {
  return (
    <EmptyState
      icon={<Icon strokeWidth={1.5} />}
      title={title}
      description={about}
      size="sm"
      py={40}
      withIndicatorBackground
    >
      {children && <EmptyState.Actions>{children}</EmptyState.Actions>}
    </EmptyState>
  );
}
