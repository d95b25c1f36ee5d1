export { AdministratorOnly } from "./AdministratorOnly";
export { Failure } from "./Failure";
export { refresh } from "./refresh";
export { rehearse } from "./rehearse";
export { Working } from "./Working";
