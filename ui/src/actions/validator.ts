import { Validator, type Schema } from "@cfworker/json-schema";
import type { RJSFSchema, ValidatorType } from "@rjsf/utils";

/**
 * The form library only asks which branch of a schema a value takes; the workbench does the validating. The library's
 * usual validator compiles code at run time, which the content policy forbids.
 */
export const validator: ValidatorType = {
  isValid(schema: RJSFSchema, value: unknown, root: RJSFSchema) {
    const whole = structuredClone({ ...schema, $defs: root.$defs, definitions: root.definitions }) as Schema;
    return value !== undefined && new Validator(whole, "2020-12").validate(JSON.parse(JSON.stringify(value))).valid;
  },
  validateFormData: () => ({ errors: [], errorSchema: {} }),
  rawValidation: () => ({}),
};
