/** Every panel, by the name that `Explorer.open` takes. Menus list them in the order of these names. */

export { advice } from "./Advice";
export { code } from "./Code";
export { columns } from "./Columns";
export { confusion } from "./Confusion";
export { follow } from "./Follow";
export { help } from "./Help";
export { node } from "./Node";
export { python, sql } from "./Program";
export { regions } from "./Regions";
export { rules } from "./Rules";
export { segments } from "./Segments";
export { size } from "./Size";
export { stability } from "./Stability";
export { steps } from "./Steps";
export { versions } from "./Versions";
