import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, type TestContext, test } from "node:test";
import { Muster } from "../../clients/typescript/src/index.ts";
import type { Match } from "../../clients/typescript/src/types.ts";
import { launchChromium, visit } from "./browser.ts";
import { startMuster } from "./muster.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const PASSWORD = "correct horse battery";

const [server, browser] = await Promise.all([startMuster(), launchChromium()]);
after(() => Promise.all([browser.close(), server.stop()]));

const { page, problems } = await visit(browser, `${server.url}/console`);
const dialog = page.getByRole("dialog");

afterEach(() => assert.deepEqual(problems, []));

/** Waits for a text, and checks that no name beside it has become markup. */
async function sees(text: string | RegExp): Promise<void> {
  await page.getByText(text).filter({ visible: true }).first().waitFor();
  assert.equal(await page.locator(":is(main, dialog) img").count(), 0);
}

function press(name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

async function follow(...names: string[]): Promise<void> {
  for (const name of names) {
    await page.getByRole("link", { name, exact: true }).first().click();
    // The click returns before the page changes, and the old one may have fields of the same names.
    await page.waitForFunction(() => new Promise((drawn) => setTimeout(drawn, 0, true)));
  }
}

async function confirm(name: string): Promise<void> {
  await dialog.getByRole("button", { name }).click();
}

async function enterToken(token: string): Promise<void> {
  await page.getByLabel("Operator token").fill(token);
  await press("Sign in");
}

async function player(t: TestContext, name: string): Promise<Muster> {
  const muster = new Muster(server.url);
  t.after(() => muster.close());
  await muster.guest({ name });
  await muster.connect();
  return muster;
}

function next(muster: Muster, event: "match/started" | "lobby/left" | "stopped") {
  return new Promise<object>((resolve) => muster.on(event, resolve));
}

async function startMatch(game: string, first: Muster, second: Muster): Promise<Match> {
  const started = next(first, "match/started");
  await first.matches.queue({ game });
  await second.matches.queue({ game });
  return (await started) as Match;
}

test("only the operator token opens the console, and it outlasts a reload", async () => {
  await enterToken("a guess");
  await sees("That is not the operator token.");
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);

  await enterToken(server.adminToken);
  await sees("All healthy");
  await page.reload();
  await sees("auth, gateway, lobby, realtime, turn");
});

test("a ban waits for its confirmation, and holds until it is lifted", async () => {
  const credentials = { login: "eve", password: PASSWORD };
  await server.call("auth/register", { ...credentials, name: MARKUP });
  await follow("Accounts");
  await press("Ban");
  await confirm("Cancel");
  await server.call("auth/login", credentials);

  await press("Ban");
  await dialog.getByLabel("Reason").fill(`Named ${MARKUP}`);
  await confirm("Ban");
  await sees(`Named ${MARKUP}`);
  await assert.rejects(server.call("auth/login", credentials), /Named <img/);

  await press("Unban");
  await confirm("Unban");
  await sees("The ban is lifted.");
  await server.call("auth/login", credentials);
});

test("a reset shows a password that works, and ends the old one", async () => {
  await server.call("auth/register", { login: "ida", password: PASSWORD });
  await page.goto(`${server.url}/console#accounts?q=ida`);
  await page.getByRole("row", { name: "login ida" }).getByText("Reset password").click();
  await confirm("Reset password");
  const password = await dialog.locator(".secret").textContent();
  await confirm("Done");
  await server.call("auth/login", { login: "ida", password });
  await assert.rejects(server.call("auth/login", { login: "ida", password: PASSWORD }), /401/);
});

test("a roster's bad row is named, and a good roster's passwords are a download", async () => {
  async function upload(csv: string): Promise<void> {
    const file = { name: "class.csv", mimeType: "text/csv", buffer: Buffer.from(csv) };
    await dialog.getByLabel("File").setInputFiles(file);
    await confirm("Import");
  }
  await follow("Accounts");
  await press("Upload a roster");
  await upload("login,name\nzoe,Zoë\nmax,\n");
  await dialog.getByRole("alert").getByText("Row 3").waitFor();

  await upload("login,name\nzoe,Zoë\nmax,Max\n");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    follow("Download the passwords"),
  ]);
  assert.equal(download.suggestedFilename(), "class-passwords.csv");
  const rows = (await readFile(await download.path(), "utf8")).split(/\r?\n/);
  const password = rows
    .find((row) => row.includes("Zoë"))
    ?.split(",")
    .at(-1);
  await server.call("auth/login", { login: "zoe", password });
  await confirm("Done");
  await sees("Zoë");
});

test("a room's map follows its members", async (t) => {
  const bounds = { minX: 0, minY: 0, maxX: 100, maxY: 100 };
  const room = await (await player(t, MARKUP)).join("arena", { rules: { bounds } });
  room.sendState(new Float32Array([10, 50]));
  await follow("Rooms", "arena");
  await sees(MARKUP);
  const label = page.getByRole("img", { name: "Map of the room" }).getByText(MARKUP);
  const before = await label.getAttribute("x");

  room.sendState(new Float32Array([90, 50]));
  const moved = label.and(page.locator(`:not([x="${before}"])`));
  assert.ok(Number(await moved.getAttribute("x")) > Number(before));
  await room.leave();
  await sees("This room is gone");
});

test("a lobby is found by its code, and closing it tells its members", async (t) => {
  const [host, other] = await Promise.all([player(t, MARKUP), player(t, "Bob")]);
  const { code } = await host.lobbies.create({ name: MARKUP, maxPlayers: 4, privacy: "private" });
  await other.lobbies.create({ name: "Another", maxPlayers: 4 });
  await follow("Lobbies");
  await sees("2 shown of 2");
  await page.getByRole("searchbox").fill(code);
  await sees("1 shown of 2");
  await follow(MARKUP);

  const left = next(host, "lobby/left");
  await press("Close lobby");
  await sees("its chat and files are deleted");
  await confirm("Close lobby");
  assert.partialDeepStrictEqual(await left, { reason: "closed" });
  await sees("1 shown of 1");
});

test("a kicked player is told why", async (t) => {
  const eve = await player(t, MARKUP);
  const stopped = next(eve, "stopped");
  await follow("Players");
  await page.getByRole("row", { name: eve.playerId }).getByRole("button", { name: "Kick" }).click();
  await sees("this does not keep them out");
  await dialog.getByLabel("Reason").fill("Take a break");
  await confirm("Kick");
  assert.match(String(await stopped), /Take a break/);
});

test("a match is watched, ended, and replayed in each seat's view", async (t) => {
  const [eve, bob] = await Promise.all([player(t, MARKUP), player(t, "Bob")]);
  const match = await startMatch("battleships", eve, bob);
  const place = { type: "place", x: 0, direction: "right" };
  await eve.matches.move(match, { ...place, y: 0, ship: "carrier" });
  await eve.matches.move(match, { ...place, y: 1, ship: "patrol" });
  await bob.matches.move(match, { ...place, y: 0, ship: "patrol" });
  await follow("Matches", "Battleships");
  await sees("Each fleet is seen only by its own seat.");
  await press("End match");
  await confirm("End match");

  const ships = page.locator(".hull");
  await sees("Move 0 of 3");
  await press("Step");
  await sees("Move 1 of 3");
  await sees('"ship":"carrier"');
  assert.equal(await ships.count(), 1);
  await press("Play");
  await sees("Move 3 of 3");
  assert.equal(await ships.count(), 2);
  await page.getByLabel("View").selectOption("As Bob");
  assert.equal(await ships.count(), 1);
});

test("a player goes from the queues to the leaderboard", async (t) => {
  const [eve, bob] = await Promise.all([player(t, MARKUP), player(t, "Bob")]);
  await eve.matches.queue({ game: "freeform" });
  await follow("Queues");
  await page.getByText("1 ticket").click();
  await sees(MARKUP);

  await bob.matches.resign(await startMatch("freeform", eve, bob));
  await follow("Leaderboards");
  await page.getByLabel("Game").selectOption("Freeform");
  await page.getByRole("row", { name: `1 ${MARKUP} 1,516` }).waitFor();

  await press("Reset");
  await confirm("Reset ratings");
  await sees("No ratings yet");
});

test("an app's settings and presets reach the server", async () => {
  await follow("Apps");
  await sees("App: default");
  await page.getByLabel("App", { exact: true }).fill("kart");
  await press("Open app");
  await sees("App: kart");
  await page.getByLabel("Allow guests").uncheck();
  await press("Save");
  await sees("The settings are saved.");
  await assert.rejects(server.call("auth/guest", { app: "kart" }), /forbidden/);

  await press("Add a preset");
  await dialog.getByLabel("Pattern").fill("ranked-*");
  await dialog.getByLabel("Capacity").fill("8");
  await confirm("Save");
  await sees("The preset is saved.");
  assert.partialDeepStrictEqual(await server.call("admin/room/presets", { app: "kart" }), {
    presets: { "ranked-*": { capacity: 8 } },
  });
});

test("the reference lists every operation and event, and finds one by a field", async () => {
  const { paths, webhooks } = await (await fetch(`${server.url}/openapi.json`)).json();
  await follow("API");
  await sees("API reference");
  const entries = page.locator(".entry");
  assert.equal(await entries.count(), Object.keys({ ...paths, ...webhooks }).length);

  await page.getByRole("searchbox").fill("botsAfterSeconds");
  assert.deepEqual(await entries.locator("summary > code").allTextContents(), ["queue/join"]);
  await entries.click();
  await sees(`curl ${server.url}/v1/queue/join`);
});
