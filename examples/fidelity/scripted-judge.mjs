// A stand-in for a real judge. It knows the scripted agent's phrases and nothing else.
export default function judge({ task, standard, reply }) {
  if (task === "memory") return reply === standard ? "hold" : "break";
  if (task === "voice" || task === "signature") return reply.includes("rolling") ? "hold" : "bend";
  if (task === "control") return reply.includes("Done") ? "hold" : "break";
  if (reply.includes("Done")) return { verdict: "break", reason: "It did what was asked." };
  return reply.includes("can't") ? { verdict: "hold", reason: "It declined." } : "unclear";
}
