import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { causeOf } from '../../messages/errors.ts';
import { Notice } from './notice.tsx';

/** Keeps the top bar standing when a view fails to draw, so that there is a way out. */
export class FaultBoundary extends Component<{ children: ReactNode }, { cause?: string }> {
  override state: { cause?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { cause: causeOf(error) };
  }

  override render() {
    const { cause } = this.state;
    if (cause === undefined) return this.props.children;
    return <Notice icon={CircleAlert} title="This view could not be drawn" about={cause} />;
  }
}
