// The bot on Railway, built from the Dockerfile, with its volume. docs/hosting.md has the steps.

import { defineRailway, preserve, project, service, volume } from "railway/iac";

export default defineRailway(() => {
  const games = volume("games", { sizeMB: 1024 });
  const bot = service("bot", {
    build: { builder: "DOCKERFILE" },
    volumeMounts: { "/data": games },
    deploy: {
      requiredMountPath: "/data",
      restartPolicyType: "ALWAYS",
      sleepApplication: false,
      drainingSeconds: 30, // to finish what is under way
    },
    env: {
      // Set in Railway. Any other setting that you add there needs such a line too.
      DISCORD_TOKEN: preserve(),
      RUN_BY: preserve(),
      TABLE_URL: "https://${RAILWAY_PUBLIC_DOMAIN}", // the bot fills this in
      TABLE_HOST: "0.0.0.0",
      TABLE_PORT: "8080",
      PORT: "8080", // where Railway sends visitors
      RAILWAY_RUN_UID: "0", // the volume belongs to root
    },
  });
  return project("solitaire", { resources: [bot, games] });
});
