# Debian and not Alpine: the neural analyzer's runtime needs glibc.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/models models
COPY --from=build /app/sample sample
COPY --from=build /app/topics topics
# By number, so that Kubernetes can see that it is not root.
USER 1000:1000
EXPOSE 7420
ENTRYPOINT ["node", "dist/cli/main.js"]
CMD ["--help"]
