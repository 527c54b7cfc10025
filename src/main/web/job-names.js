// The same rules as JobNames.java, which explains them.
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";
const RANDOM_ID = String.raw`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=[a-f]{0,39}\d)[0-9a-f]{12,40}(?![a-z0-9])`;
const START = String.raw`\d\d?[-_ ]?${MONTH}(?![a-z])|${MONTH}[-_ ]?\d|\d{4}(?:[-/.]\d\d?){2}|\d\d?(?::\d\d|[-_/.]\d\d?[-_/.]\d{4}(?![-_/.]\d)|[-_/]\d\d[-_/]\d\d(?!\d))|\d{3}`;
const VARYING = new RegExp(
  `(?<![a-z0-9])(?:${RANDOM_ID})|(?:(?<![a-z0-9])(?<!(?:step|stage|phase|part)[-_ ])(?:${START})` +
    String.raw`|(?<=(?:run|attempt|retry|#)[-_ ]?)\d|\d{4})\d*(?:[-_ :.,/+T]{1,2}\d{2,}){0,9}(?:Z(?![a-z]))?`,
  "gi",
);
const GAPS = /[-_ :.,/#@+=\0]{0,99}(?:[([][-_ :.,/#+\0]{1,99}[)\]]|\0)/g;
const EDGES = /^[-_ :.,/]+|[-_ :.,/]+$/g;

/** @param {string} name an application's */
export const jobName = (name) => name.replace(VARYING, "\0").replace(GAPS, "").replace(EDGES, "") || name;
