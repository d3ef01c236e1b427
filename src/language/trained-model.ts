import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { causeOf, describeIssues, InputError } from '../messages/errors.ts';
import { ClassicModel } from './classic/model.ts';

const FILE = 'model.json';
const FORMAT = 1;

const TrainedModel = z.object({
  classic: ClassicModel,
  /** Aspects that the shipped table lacks, as each name with the keys of its terms. */
  groups: z.array(z.tuple([z.string().min(1), z.array(z.string())])),
});
export type TrainedModel = z.infer<typeof TrainedModel>;

export async function readModel(folder: string): Promise<TrainedModel> {
  try {
    const stored: unknown = JSON.parse(await readFile(join(folder, FILE), 'utf8'));
    const format = z.object({ format: z.number() }).safeParse(stored).data?.format;
    if (format !== FORMAT)
      throw new Error(`its format is ${format ?? 'unknown'}, and this version reads ${FORMAT}`);
    const model = TrainedModel.safeParse(stored);
    if (!model.success) throw new Error(describeIssues(model.error));
    return model.data;
  } catch (error) {
    throw new InputError(
      `Cannot use the model in ${folder}: ${causeOf(error)}. Give a folder written by \`aspectrank train FILE --out DIR\`.`,
    );
  }
}

/** The file appears whole or not at all, so a service that starts meanwhile never reads half a model. */
export async function writeModel(folder: string, model: TrainedModel): Promise<void> {
  const path = join(folder, FILE);
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(`${path}.part`, `${JSON.stringify({ format: FORMAT, ...model })}\n`);
    await rename(`${path}.part`, path);
  } catch (error) {
    throw new InputError(
      `Cannot write the model to ${folder}: ${causeOf(error)}. Give --out a folder that you can write to.`,
    );
  }
}
