import { defineStandard } from "@crossfoot/core";

export const standard = defineStandard({ id: "vate", title: "VATE", kinds: [] });
