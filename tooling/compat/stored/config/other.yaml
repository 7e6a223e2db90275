rules:
  aap/self-audit: error
