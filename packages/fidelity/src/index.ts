import { defineStandard } from "@crossfoot/core";

export const standard = defineStandard({ id: "fidelity", title: "Relational Fidelity", kinds: [] });
