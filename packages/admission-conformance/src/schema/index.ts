export { StarterSchema, type Starter } from "./starter.js";
