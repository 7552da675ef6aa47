// Reads a hand-in back, to restore a student's work. See `RestoredWork` in app/hand_in/types.py.
import { loadModule } from "../../widgets/browser/modules.js";

const parseJson = (octets) => JSON.parse(new TextDecoder().decode(new Uint8Array(octets)));

export function readHandIn(text, form) {
  const reader = loadModule("regression_lab.app.hand_in.restoring");
  try {
    return reader.read_hand_in(text, form, parseJson);
  } catch {
    return { status: "damaged" }; // the checksum matches, but the content is invalid
  }
}
