import { isArray, sameJson } from "@crossfoot/core";
import { dig } from "../../check/values.js";
import { coverageOf } from "../../check/rules/reports.js";
import { bundleChain } from "../../check/rules/conformance.js";
import { faultsIn } from "../fault.js";
import { bindingFieldsOf } from "../reports/binding-fields.js";
import type { Bundle } from "./bundle.js";
import type { Checklist, Member } from "./checklist.js";

/** A report's word for a binding is not taken: each is assessed again from the files, and must hold. */
export function addBindingChecks(list: Checklist, { corpus, judgement }: Bundle, conformance: Member): void {
  const { file } = conformance;
  const { cases, request_binding_coverage: coverage } = file.object ?? {};
  const recorded = (isArray(cases) ? cases : []).map((one, index) => ({
    id: dig(one, "case_id"),
    block: dig(one, "request_binding"),
    pointer: `/cases/${index}`,
  }));
  const asserted = new Map(recorded.filter(({ block }) => block !== undefined).map((one) => [one.id, one]));
  const required = corpus.cases.filter(({ requiresBinding }) => requiresBinding).map(({ id }) => id);

  if (required.length + asserted.size > 0) {
    const agree = asserted.size === required.length && required.every((id) => asserted.has(id));
    const message = "the cases that record a request_binding are not those for which the corpus requires one";
    list.add("request_binding.coverage", faultsIn(file, bundleChain, agree ? [] : { pointer: "/cases", message }));
  } else if (coverage === undefined) return;

  const fatal = judgement.faults.filter(({ rule }) => rule.severity === "error");
  const fresh = new Map(judgement.cases.map(({ corpusCase, binding }) => [corpusCase.id, binding]));
  for (const id of required) {
    const [binding, { block, pointer = "/cases" } = {}] = [fresh.get(id), asserted.get(id)];
    const agree = binding && sameJson(block, bindingFieldsOf(binding).request_binding);
    const message = `the request_binding of ${id} is not what its files give`;
    const own = binding?.fault ? [binding.fault] : faultsIn(file, bundleChain, agree ? [] : { pointer, message });
    list.add(`request_binding.${id}.recomputed`, [...fatal, ...own]);
  }
  const due = coverageOf(corpus.cases.map(({ id }) => bindingFieldsOf(fresh.get(id))));
  list.equal(conformance, "request_binding_coverage", due, "the corpus", "request_binding.coverage_summary");
}
