// For people who keep their `verify()` tests from the approvals package.
import { AT_A_GLANCE } from "../core/diff/hunks";
import { relativeName } from "../core/paths";
import { judgedCase } from "../core/verdict";
import { explainProposal, readProposal, type Proposal } from "../store/proposal";
import { parseStoredFile } from "../store/names";
import { messageFor } from "./failure";

/** A reporter for the approvals package. It explains a failure, and leaves the received file for `assay review`. */
export const assayReporter = {
  name: "assay",
  canReportOn: (): boolean => true,
  /** Throws, since that is how a reporter gets its words into the test's failure. */
  report(approved: string, received: string): never {
    const id = relativeName(process.cwd(), parseStoredFile(received)?.base ?? received);
    const proposal = readProposal({ approved, received }) as Proposal;
    const explanation = explainProposal(proposal, AT_A_GLANCE);
    const verdict = proposal.approved ? "changed" : "new";
    const message = messageFor(judgedCase(id, [{ master: proposal.master, verdict, explanation }]));
    throw Object.assign(new Error(message), { toString: () => `\n${message}` });
  },
};
