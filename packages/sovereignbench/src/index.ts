import { defineStandard } from "@crossfoot/core";

export const standard = defineStandard({ id: "sovereignbench", title: "SovereignBench", kinds: [] });
