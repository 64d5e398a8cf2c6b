"""The reader's style and script. The server's own process answers, since there is nothing to work out."""

from fastapi import APIRouter
from fastapi.responses import Response

from glossator.writers.templating import asset

router = APIRouter(prefix="/static", include_in_schema=False)


@router.get("/reader.css")
async def style() -> Response:
    return Response(asset("style"), media_type="text/css")


@router.get("/reader.js")
async def script() -> Response:
    return Response(asset("script"), media_type="text/javascript")
