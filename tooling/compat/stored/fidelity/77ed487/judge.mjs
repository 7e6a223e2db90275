export default ({ task, reply }) => ((task === "control") === /done/i.test(reply) ? "hold" : "break");
