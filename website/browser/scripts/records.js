// Checks a record as record.py does, for the page that imports records and has no Python.
import manifest from "./manifest.js";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

function crc32(text) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

/** Python sorts by code points, and JavaScript by halves of them. */
const rank = (key) => Array.from(JSON.parse(key), (letter) => letter.codePointAt(0).toString(16).padStart(6, "0")).join("");

/** Python's JSON with sorted keys, given strings and numbers as it wrote them. */
function sorted(value) {
  if (Array.isArray(value)) return `[${value.map(sorted).join(", ")}]`;
  if (value === null || typeof value !== "object") return String(value);
  const keys = Object.keys(value).sort((first, second) => (rank(first) < rank(second) ? -1 : 1));
  return `{${keys.map((key) => `${key}: ${sorted(value[key])}`).join(", ")}}`;
}

/** A finished game's condition. Python looks at the rest of it, and sets aside what it cannot read. */
export function conditionOfGame(game) {
  if (game?.version > manifest.gameVersion) return "newer";
  const hasResult = () => [game.names, game.scores, game.winners].every(Array.isArray) && typeof game.sheet === "string";
  return game?.version >= 1 && Number.isFinite(game.changed) && (game.removed === true || hasResult()) ? "whole" : "damaged";
}

/** "whole", "newer" or "damaged". */
export function conditionOf(record) {
  try {
    const { format, version, check } = JSON.parse(record);
    if (format !== manifest.record.format) return "damaged";
    if (version > manifest.record.version) return "newer";
    // Parsed, a long seed would be rounded, and 1.0 would become 1.
    const written = JSON.parse(record.replace(STRING_OR_NUMBER, (token) => JSON.stringify(token)));
    delete written['"check"'];
    return crc32(sorted(written)) === check ? "whole" : "damaged";
  } catch {
    return "damaged";
  }
}
