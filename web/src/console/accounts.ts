import { type Child, h } from "../ui/dom.ts";
import { toast } from "../ui/notices.ts";
import { badge, button, field, named } from "../ui/parts.ts";
import { ask, tell } from "./dialog.ts";
import { moment } from "./format.ts";
import { type Browse, listing, PAGE_ROWS } from "./listing.ts";
import { call, type Result } from "./operator.ts";
import { uploadRoster } from "./roster.ts";
import { facts, heading, type Page } from "./widgets.ts";

type Account = Result<"admin/auth/find">["players"][number];
type Refresh = () => unknown;

export function accounts(): Page {
  const refresh: Refresh = () => list.refresh();
  const list = listing({
    search: "Search by id, or the start of a login or name",
    async load(args: Browse) {
      const { players, cursor } = await call("admin/auth/find", { ...args, limit: PAGE_ROWS });
      return { items: players, cursor };
    },
    keyOf: ({ playerId }) => playerId,
    columns: {
      Name: ({ name, playerId }) => [
        named(name),
        h("div", { class: "muted" }, h("code", {}, playerId)),
      ],
      "Signs in with": ({ identities }) =>
        identities.map(({ platform, id }) =>
          h("div", {}, h("span", { class: "muted" }, platform), " ", id && named(id)),
        ),
      Status: status,
      Created: ({ createdAt }) => moment(createdAt),
      "": (account) => actions(account, refresh),
    },
    none: ["No accounts", "Players make them by signing in, and you can upload a roster."],
    // Each search leaves a line in the server's log.
    still: true,
  });
  return [
    heading(
      "Accounts",
      button("Upload a roster", () => uploadRoster(refresh)),
    ),
    list.element,
  ];
}

function status({ ban, imported }: Account): Child {
  if (!ban) return imported && badge("Imported");
  return [
    badge(ban.until ? `Banned until ${moment(ban.until)}` : "Banned", "bad"),
    h("div", { class: "muted" }, named(ban.reason)),
  ];
}

function actions(account: Account, refresh: Refresh): Child {
  const hasLogin = account.identities.some(({ platform }) => platform === "login");
  return h(
    "div",
    { class: "actions" },
    hasLogin && button("Reset password", () => reset(account), { class: "small" }),
    account.ban
      ? button("Unban", () => unban(account, refresh), { class: "small" })
      : button("Ban", () => ban(account, refresh), { class: "small danger" }),
    button("Delete", () => remove(account, refresh), { class: "small danger" }),
  );
}

function ban({ playerId, name }: Account, refresh: Refresh): void {
  ask({
    title: "Ban this player?",
    content: [
      h(
        "p",
        {},
        h("b", {}, named(name)),
        " is signed out everywhere, and is told the reason at each sign-in.",
      ),
      field("Reason", h("input", { name: "reason", required: true })),
      field("Until (optional)", h("input", { name: "until", type: "datetime-local" })),
    ],
    verb: "Ban",
    async act(fields) {
      const until = String(fields.get("until"));
      await call("admin/auth/ban", {
        playerId,
        reason: String(fields.get("reason")),
        until: until ? new Date(until).toISOString() : undefined,
      });
      toast("The player is banned.");
      refresh();
    },
  });
}

function unban({ playerId, name }: Account, refresh: Refresh): void {
  ask({
    title: "Lift this ban?",
    content: h("p", {}, h("b", {}, named(name)), " can then sign in again."),
    verb: "Unban",
    harmless: true,
    async act() {
      await call("admin/auth/unban", { playerId });
      toast("The ban is lifted.");
      refresh();
    },
  });
}

function remove({ playerId, name }: Account, refresh: Refresh): void {
  ask({
    title: "Delete this account?",
    content: h(
      "p",
      {},
      h("b", {}, named(name)),
      " loses it for good, with its ratings and matches.",
    ),
    verb: "Delete account",
    async act() {
      await call("admin/auth/delete", { playerId });
      toast("The account is deleted.");
      refresh();
    },
  });
}

function reset({ playerId, name }: Account): void {
  ask({
    title: "Reset this password?",
    content: h(
      "p",
      {},
      h("b", {}, named(name)),
      " gets a generated password, and the old one stops working.",
    ),
    verb: "Reset password",
    async act() {
      const { login, password } = await call("admin/auth/reset", { playerId });
      tell("New password", [
        facts({ Login: named(login), Password: h("code", { class: "secret" }, password) }),
        h("p", { class: "muted" }, "Pass it on now. It is not shown again."),
      ]);
    },
  });
}
