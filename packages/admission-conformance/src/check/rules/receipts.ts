// What an audit of receipts finds.
import { defineFailure, defineMismatch } from "./define.js";

export const unadmittedExecution = defineFailure("unadmitted-execution", "receipt model v0.3", "Every execution has an admission", "A post-execution receipt cites an admission receipt that is not among the files. Either the action ran without one, or the receipt was left out.");

export const repeatedExecution = defineFailure("repeated-execution", "request binding, dispatch and durable state", "A request is admitted once, and an admission is executed once", "Two different receipts report an execution of the same admission, or admit the same request. Replicas that do not share one store cause this, and so does a store that lost its data.");

export const brokenLog = defineMismatch("broken-log", "Each receipt of a log follows the one before it", "A guard or proxy numbers its receipts, and each one signs the digest of the one before. An entry is missing between two that were given, the lines of a log's file were moved or repeated, or two histories of one log are mixed. Ask for the whole log.");

export const overBudget = defineMismatch("over-budget", "The admissions under a budget add up to no more than its max_total and max_uses", "Each admission counts with its whole amount, unless the verifier itself released it or settled it for less. It is held to the limits of its own time: those that its signed receipt states, and those of its evidence and policy if they are among the files. An approval or a nonce allows one use.");

export const beyondEvidence = defineFailure("beyond-evidence", "attenuation semantics", "An admission grants no more than the evidence and the policy that it cites", "A verifier may only narrow the authority that it is shown. If the cited evidence or policy is among the files, the admitted action, resource, tools and amount are checked against its limits. The evidence must also be valid at the time, be meant for this request, and come with any approval or other evidence that it needs.");

export const citedFile = defineMismatch("cited-file", "A file that a receipt or report cites is readable, and has the digest that is cited", "The file has the name, id or signature of something that is cited, but other content. It was changed or damaged after it was cited, or it belongs to another run.");

export const brokenLink = defineFailure("link", "receipt model v0.3", "An execution is the one that was admitted, and keeps to its admission", "crossfoot vate link holds a post-execution receipt against its admission receipt: id, digest, decision, transaction, runtime, request hash, action binding, period, amount and tools. Its issuer must be a party to the admission, it must not be dated before the action, and each side effect must be the admitted action on the admitted resource. A violation that the receipt owns up to counts too. The message starts with VATE's reason code.");

export const receiptSignature = defineFailure("link-signature", "JOSE proof profile", "Each receipt is signed by a key that the trust bundle accepts for it", "Without signatures that verify under a key from its owner, anyone could have written receipts that agree.");

export const unenforceable = defineFailure("unenforceable", "verifier admission profile, fail closed", "A verifier can enforce everything that its policy, trust bundle and evidence state", "A limit that is in the wrong place, would be rounded or is not understood would be ignored, and the verifier would admit too much. So it refuses the file instead.");
