import { SegmentedControl } from '@mantine/core';
import { useAddress } from '../address.ts';
import { capitalized } from '../format.ts';

/** One of a few values, kept in the address under `name`, and the control that switches it. */
export function useChoice<Value extends string>(
  name: string,
  labels: Record<Value, string>,
  usual: NoInfer<Value>,
) {
  const { params, go } = useAddress();
  const values = Object.keys(labels) as Value[];
  const chosen = values.find((value) => value === params[name]) ?? usual;
  const control = (
    <SegmentedControl
      aria-label={capitalized(name)}
      data={values.map((value) => ({ value, label: labels[value] }))}
      value={chosen}
      onChange={(value) => go({ [name]: value, page: undefined })}
    />
  );
  return [chosen, control] as const;
}
