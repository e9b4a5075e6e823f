import { type Change, growthOf, type Replacement } from "../../edits/replacement";

/** What undoes or redoes one stroke, with the last in the text first. */
export type Step = Replacement[];

/**
 * Moves a stack of steps past changes that others made in turn, and drops each step whose text they touched.
 * The last step is for the text before the changes, and each other for the text that the one after it leaves.
 */
export function rebase(steps: Step[], changes: Change[]): Step[] {
  const kept = [];
  for (const step of steps.toReversed()) {
    const passed = pass(step, changes);
    if (passed) {
      kept.push(passed.step);
    }
    // A dropped step is never taken, so to those under it, its stroke is one more change by others.
    changes = passed?.changes ?? [...step.toReversed().map(opposite), ...changes];
  }
  return kept.reverse();
}

/** The step as it is after the changes, and the changes as they are after the step. */
function pass(step: Step, changes: Change[]): { step: Step; changes: Change[] } | undefined {
  const passed = { step: step.map((ours) => ({ ...ours })), changes: changes.map((other) => ({ ...other })) };
  for (const other of passed.changes) {
    for (const ours of passed.step) {
      const isBefore = ours.end <= other.start;
      const isAfter = other.end <= ours.start;
      // They overlap, or both insert at one place, where nothing says which comes first.
      if (isBefore === isAfter) {
        return undefined;
      }
      const [first, second] = isBefore ? [ours, other] : [other, ours];
      second.start += growthOf(first);
      second.end += growthOf(first);
    }
  }
  return passed;
}

function opposite({ start, end, newLength }: Change): Change {
  return { start, end: start + newLength, newLength: end - start };
}
