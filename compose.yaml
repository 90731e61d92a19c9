# Put STARHOP_TOKEN=... in a file named .env beside this one, then: docker compose up -d
services:
  starhop:
    build: .
    environment:
      STARHOP_TOKEN: ${STARHOP_TOKEN:?put STARHOP_TOKEN=... in a file named .env}
      STARHOP_BACKUP_DIR: /data/backups
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
