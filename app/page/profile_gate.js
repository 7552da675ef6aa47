// Keeps the page on one student's work. While the profile needs confirmation, it shows no page.
import { getCurrentProfile } from "../../widgets/browser/profiles.js";
import { openProfileDialog } from "./profile_dialog.js";

const isDialogOpen = (name) => document.querySelector(`[data-dialog=${name}][open]`) !== null;

export class ProfileGate {
  profileId = getCurrentProfile().id; // whose work the shell's pages hold
  isClosed = false;
  isInvalidated = false;

  // The question waits until the hand-in dialog closes, so that both formats can be saved.
  get mustClose() {
    return getCurrentProfile().needsConfirmation && !isDialogOpen("hand-in");
  }

  get hasStalePages() {
    return this.isInvalidated || getCurrentProfile().id !== this.profileId;
  }

  get isOutdated() {
    const isAsking = this.isClosed && isDialogOpen("profile");
    return this.hasStalePages || (this.mustClose ? !isAsking : this.isClosed);
  }

  // Follow the store, and ask if necessary. Return true if the shell must discard its pages.
  update() {
    const { hasStalePages } = this;
    this.profileId = getCurrentProfile().id;
    this.isInvalidated = false;
    this.isClosed = this.mustClose;
    if (this.isClosed) openProfileDialog(true);
    return hasStalePages;
  }

  // A history entry's screen can hold answers. One from an earlier release names no profile,
  // and belongs to the owner of that release's work.
  isForeignScreen(screen) {
    if (!screen) return false;
    return screen.profile ? screen.profile !== this.profileId : !getCurrentProfile().ownsLegacyWork;
  }
}
