// Prints types/schemas.d.ts from the spec. `npm run types` writes it there.

import { readFileSync } from "node:fs";

const spec = JSON.parse(readFileSync(new URL("../../openapi/openapi.json", import.meta.url)));
const { schemas } = spec.components;
// The library hides the socket and the stream, and webhooks are for backends.
const NOT_FOR_APPS = /^(Socket|Stream|Webhook)/;
// Events that an earlier version stored may lack these.
const LATER_EVENT_FIELDS = ["by"];

/** The names in a description's sentence such as "One of `a`, `b`". */
function namesAfter(opening, description = "") {
  const list = description.match(new RegExp(`${opening} ((?:\`\\w+\`(?:, )?)+)`));
  return list?.[1].match(/\w+/g);
}

const union = (values) => values.map((value) => JSON.stringify(value)).join(" | ");

function typeOf(schema) {
  if (schema.$ref) return schema.$ref.split("/").pop();
  if (schema.enum) return union(schema.enum);
  if (schema.properties) return `{\n${fieldsOf(schema).join("")}}`;
  if (schema.type === "array") return `Array<${typeOf(schema.items)}>`;
  // Only the values that are known today, so that a misspelt one doesn't compile.
  const known = namesAfter("One of", schema.description);
  if (known) return union(known);
  const type = { integer: "number", object: "Record<string, unknown>" }[schema.type] ?? schema.type;
  if (!type) throw new Error(`There is no type for ${JSON.stringify(schema)}`);
  return type;
}

function fieldsOf({ properties, required = [] }) {
  return Object.entries(properties).map(([name, schema]) => {
    const comment = schema.description ? `  /** ${schema.description} */\n` : "";
    return `${comment}  ${name}${required.includes(name) ? "" : "?"}: ${typeOf(schema)};\n`;
  });
}

/** The spec has one schema for all events, and each field's description says which of them have it. */
function eventUnion({ properties, required }) {
  const member = (type) => {
    const fields = Object.entries(properties)
      .filter(
        ([name, { description }]) => required.includes(name) || namesAfter("In", description).includes(type),
      )
      .map(([name, schema]) => [name, name === "type" ? union([type]) : typeOf(schema)])
      .map(([name, text]) => `${name}${LATER_EVENT_FIELDS.includes(name) ? "?" : ""}: ${text}`);
    return `\n  | { ${fields.join("; ")} }`;
  };
  return namesAfter("One of", properties.type.description).map(member).join("");
}

console.log("// Generated from openapi/openapi.json by `npm run types`. Do not edit.");
for (const [name, schema] of Object.entries(schemas).filter(([name]) => !NOT_FOR_APPS.test(name))) {
  if (name === "GameEvent") console.log(`\nexport type ${name} =${eventUnion(schema)};`);
  else console.log(`\nexport interface ${name} ${typeOf(schema)}`);
}

const filters = spec.paths["/v1/games"].get.parameters.filter((each) => each.in === "query");
const properties = Object.fromEntries(filters.map(({ name, description, schema }) => [name, { ...schema, description }]));
console.log(`\nexport interface GameFilters ${typeOf({ properties })}`);
