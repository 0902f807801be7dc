// A manifest can name only a program inside the extension, so this says where the adapter is.
const { spawnSync } = require("node:child_process");
const { debug, DebugAdapterExecutable, workspace } = require("vscode");

/** @param {import("vscode").ExtensionContext} context */
exports.activate = ({ subscriptions }) => {
  const createDebugAdapterDescriptor = () => {
    const command = workspace.getConfiguration("ref262").get("path", "ref262");
    // VS Code says nothing of an adapter that cannot be started.
    if (spawnSync(command, ["--version"]).error)
      throw new Error(`Cannot run ${command}. Give its path in the setting ref262.path.`);
    return new DebugAdapterExecutable(command, ["dap"]);
  };
  /** With no launch.json, it debugs the file that is open. @type {import("vscode").DebugConfigurationProvider["resolveDebugConfiguration"]} */
  const resolveDebugConfiguration = (_, given) =>
    given.type ? given : { ...given, type: "ref262", request: "launch", name: "ref262", program: "${file}" };
  subscriptions.push(
    debug.registerDebugAdapterDescriptorFactory("ref262", { createDebugAdapterDescriptor }),
    debug.registerDebugConfigurationProvider("ref262", { resolveDebugConfiguration }),
  );
};
