import { readRoles } from '../model-files.ts';

/** Whether `models/words/term-roles.txt`, which explains the roles, gives a lemma this one. */
export const hasRole = readRoles('term-roles');
